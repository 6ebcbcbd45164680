"""Writers: results become files."""
