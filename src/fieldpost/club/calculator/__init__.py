"""The battle calculator, and the service by which any page has odds worked out."""
