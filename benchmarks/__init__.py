"""Times every feature through every interface. Each stands beside a floor from the same run."""
