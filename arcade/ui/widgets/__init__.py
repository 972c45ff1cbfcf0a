"""The widgets that all games share."""
