"""What a session's measurements say."""
