"""The lens: one project, the workspace around it, and one answer from several."""
