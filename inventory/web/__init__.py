"""What the views of both apps need to read a request and answer it."""
