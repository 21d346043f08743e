"""Turn notices in a member's Discord or Slack channel."""
