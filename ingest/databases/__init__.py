"""Databases other than PostgreSQL, through SQLAlchemy. `dialects.py` has what differs."""
