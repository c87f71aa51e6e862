"""The annotators. They know each other only through the type system."""
