"""A player as a whole: settings, statistics, the guest merge, the data download and deletion."""
