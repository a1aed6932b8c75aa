"""Thinc layers. All array work goes through `model.ops`, so they run on CPU and GPU."""
