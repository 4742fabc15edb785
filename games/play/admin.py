from django.contrib import admin

from accounts.admin import ReadMostly
from games.play.models import ChatLine


@admin.register(ChatLine)
class ChatLineAdmin(ReadMostly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["said_at", "seat__game_id", "seat__player", "text"]
    list_display_links = None
    list_select_related = ["seat__player"]
    search_fields = ["=seat__game__id", "=seat__player__name"]
    readonly_fields = ["seat", "text", "said_at"]
