"""The web server. An event loop talks to clients, and Django's threads see only requests that have come whole."""
