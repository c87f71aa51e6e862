"""UIMA descriptors: the only place that wires annotators together."""
