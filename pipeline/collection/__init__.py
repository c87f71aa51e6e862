"""Batch runs: workers, failures, resuming and Dask."""
