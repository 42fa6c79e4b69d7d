"""Reading tweets, finding duplicates, splitting rows and writing results."""
