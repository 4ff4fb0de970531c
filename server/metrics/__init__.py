"""Prometheus metrics. Nothing here is loaded unless METRICS_TOKEN is set.

Each figure has one source, so that adding up over machines counts nothing twice: /metrics has what one machine served,
and /metrics/site has what the database knows.
"""
