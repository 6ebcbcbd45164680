"""The importers, annotators, exporters and installers that Sparv is told about."""
