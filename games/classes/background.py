from games.classes import expiry
from games.classes.room import rooms
from games.jobs import clearing, periodic

periodic.service(rooms.run)
clearing.batch(expiry.warn_teachers)
clearing.batch(expiry.delete_expired)
