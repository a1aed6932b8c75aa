"""The networks: their features, thinc layers and encoders. Nothing here knows a language."""
