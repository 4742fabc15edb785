from games.jobs import clearing, periodic
from games.studies import actions
from games.studies.room import rooms

periodic.service(rooms.run)
clearing.batch(actions.clear_deleted)
