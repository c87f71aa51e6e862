"""Trains the stages of a pipeline on labelled notes.

A component is trainable if its class names a `Trainer`, as `trainer = "package.module:Class"`.
"""

from casflow.pipeline.training.protocol import Example, Trainer, labels_in

__all__ = ["Example", "Trainer", "labels_in"]
