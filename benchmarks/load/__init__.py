"""A real server under load, and with faults. All traffic stays on loopback."""
