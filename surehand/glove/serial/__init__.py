"""Recording from a glove on a serial port."""
