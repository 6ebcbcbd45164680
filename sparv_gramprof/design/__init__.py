"""The design of a study: dates, periods, text attributes, units and strata."""
