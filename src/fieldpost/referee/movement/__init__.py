"""How units move, in either movement phase."""
