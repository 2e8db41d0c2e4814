"""The user's own files: the config, and how such files are read and written."""
