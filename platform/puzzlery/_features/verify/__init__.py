"""Recomputing a site from its plays. It shares no storage code with the commit that it checks."""
