"""Items and money as plain values. Nothing here imports Django."""
