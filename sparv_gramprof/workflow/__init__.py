"""The Snakemake workflow behind `gramprof collect`."""
