"""Adding the MCP server to the config of a coding agent."""
