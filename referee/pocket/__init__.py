"""The pocket edition: the same app, run by Pyodide in a service worker on the phone."""
