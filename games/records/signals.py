from django.dispatch import Signal

games_imported = Signal()  # Carries some `games`. It is sent inside the transaction that stores them.
file_imported = Signal()  # By the command, which no server may be running beside.
