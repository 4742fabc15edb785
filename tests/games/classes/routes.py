"""Every route and socket, by whether a pupil may use it. Think before you list a new one as open."""

# Those that name a game, a study or a class are open only for the pupil's own.
_OPEN = """
    / /analysis /api/v1/analysis /api/v1/classes /api/v1/classes/join /api/v1/classes/{class_id}
    /api/v1/classes/{class_id}/actions /api/v1/classes/{class_id}/delete /api/v1/computers /api/v1/engine
    /api/v1/games /api/v1/games/{game_id} /api/v1/games/{game_id}/actions /api/v1/games/{game_id}/chat
    /api/v1/games/{game_id}/coach /api/v1/games/{game_id}/export /api/v1/games/{game_id}/join
    /api/v1/games/{game_id}/next-step /api/v1/games/{game_id}/notes /api/v1/games/{game_id}/novelty
    /api/v1/games/{game_id}/review /api/v1/language /api/v1/position /api/v1/puzzles /api/v1/puzzles/daily
    /api/v1/puzzles/next /api/v1/puzzles/{puzzle_id} /api/v1/puzzles/{puzzle_id}/attempts
    /api/v1/puzzles/{puzzle_id}/hint /api/v1/puzzles/{puzzle_id}/solution /api/v1/studies/{study_id}
    /api/v1/studies/{study_id}/chapters/{chapter_id} /api/v1/studies/{study_id}/export /api/v1/variants
    /app/icons/{key}.png /app/manifest.json /app/offline /app/offline/rules /app/offline/rules/{key}
    /app/variants/{key}.svg /class /class/leave /classes/{class_id} /editor /editor/play /editor/verdict
    /favicon.ico /games /games/next /games/{game_id} /games/{game_id}/analysis /games/{game_id}/cancel
    /games/{game_id}/join /games/{game_id}/preview.png /games/{game_id}/review /healthz /imprint /join
    /ladder/portraits/{key}.svg /language /learn /learn/all /learn/judge /learn/{key} /picture.svg /privacy /puzzles
    /puzzles/begin /puzzles/daily /puzzles/next /puzzles/sheet /puzzles/{puzzle_id} /puzzles/{puzzle_id}/preview.png
    /rules /rules/{key} /service-worker.js /settings /story /studies/{study_id} /studies/{study_id}/{chapter_id}
    /words.js
"""
_SHUT = """
    /account /account/adopt /account/confirm-email/{key}/ /account/data /account/delete /account/email/
    /account/holiday /account/inactive/ /account/login/ /account/logout/ /account/password/change/
    /account/password/reset/ /account/password/reset/done/ /account/password/reset/key/done/ /account/password/set/
    /account/reminders /account/signup/ /account/tokens /account/topics /api/v1/bots /api/v1/events
    /api/v1/events/{event_id} /api/v1/events/{event_id}/actions /api/v1/events/{event_id}/export
    /api/v1/events/{event_id}/games /api/v1/events/{event_id}/table /api/v1/explorer /api/v1/following
    /api/v1/games/{game_id}/conditional-moves /api/v1/games/{game_id}/delete /api/v1/games/{game_id}/event
    /api/v1/guests /api/v1/holiday /api/v1/house-variants /api/v1/house-variants/{house_id}
    /api/v1/house-variants/{house_id}/delete /api/v1/imports /api/v1/imports/{import_id}
    /api/v1/imports/{import_id}/confirm /api/v1/imports/{import_id}/delete /api/v1/imports/{import_id}/export
    /api/v1/imports/{import_id}/original /api/v1/leaderboards/{variant} /api/v1/leaderboards/{variant}/bots
    /api/v1/leaderboards/{variant}/offset /api/v1/lobby /api/v1/lobby/actions /api/v1/players/{name}
    /api/v1/players/{name}/events /api/v1/players/{name}/export /api/v1/players/{name}/follow
    /api/v1/players/{name}/games /api/v1/players/{name}/insights /api/v1/players/{name}/ladder
    /api/v1/players/{name}/puzzles /api/v1/players/{name}/score/{opponent} /api/v1/players/{name}/unfollow
    /api/v1/playing /api/v1/push/key /api/v1/push/subscriptions /api/v1/push/unsubscribe /api/v1/search
    /api/v1/search/export /api/v1/studies /api/v1/studies/{study_id}/actions /api/v1/studies/{study_id}/delete
    /api/v1/watch /bots /challenge /classes /classes/{class_id}/act /classes/{class_id}/delete
    /classes/{class_id}/pupils/{pupil_id} /classes/{class_id}/wall /events /events/new /events/{event_id}
    /events/{event_id}/games/{leg_game} /events/{event_id}/manage /events/{event_id}/parts /following
    /games/{game_id}/delete /games/{game_id}/plan /guest /guest/link/{key} /guest/new /house-variants
    /house-variants/new /house-variants/{house_id} /house-variants/{house_id}/delete /import /imports/{import_id}
    /imports/{import_id}/confirm /imports/{import_id}/delete /imports/{import_id}/progress /ladder /leaderboards
    /lobby /lobby/answer /lobby/board /lobby/quick /lobby/seek /paper /paper/worksheets /paper/{key}/board
    /paper/{key}/rules /players/{name} /players/{name}/block /players/{name}/events /players/{name}/follow
    /players/{name}/insights /players/{name}/report /reminders/stop/{key} /search /studies /studies/keep
    /studies/{study_id}/change /studies/{study_id}/delete /studies/{study_id}/manage /watch
"""
OPEN_TO_PUPILS, SHUT_TO_PUPILS = _OPEN.split(), _SHUT.split()
SOCKETS = {
    "games/{game_id}": True,
    "lobby": False,
    "events/{event_id}": False,
    "studies/{study_id}": True,
    "classes/{class_id}": True,
}
