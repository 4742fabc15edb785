"""The site under load, beside a bare relay: uv run python -m tests.benchmarks.load"""
