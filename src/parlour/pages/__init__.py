"""What a viewer sees, and what a tap means. Nothing here knows a request, socket or database."""
