"""Many fights: workers, statistics and reports."""
