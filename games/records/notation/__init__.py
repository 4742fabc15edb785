"""Games as text. Nothing here touches the database."""
