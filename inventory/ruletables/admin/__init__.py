"""What every rule table's admin builds on."""
