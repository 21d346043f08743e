"""A simultaneous game by mail: reading a message, doing what it says, and writing back."""
