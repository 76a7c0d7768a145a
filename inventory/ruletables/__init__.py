"""What every rule table shares: its cache, its shipped rows, its admin and its spreadsheets."""
