"""Reading what players enter, whether it comes from a page, an address or JSON."""
