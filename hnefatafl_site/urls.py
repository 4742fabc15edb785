from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path

from hnefatafl_site import api, health

# Through allauth's page, which limits the rate of guesses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("api/v1/", api.unknown_route),
    path("api/v1/", api.api.urls),
    re_path(r"^api/", api.unknown_route),
    path("", include("frontend.urls")),
]

handler400 = "frontend.views.errors.bad_request"
