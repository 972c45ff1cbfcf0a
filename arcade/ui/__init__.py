"""What every screen is made of: the game screen, widgets, dialogs and themes. It knows no game."""
