"""Referee's public interface is its command, `wsgi.app` and the HTTP API. Modules are internal."""
