"""What house rules are made of. The rules themselves are in `fieldpost.house_rules`."""
