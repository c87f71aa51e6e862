"""The component API, descriptors and flows."""
