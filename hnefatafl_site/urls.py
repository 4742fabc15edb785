from django.urls import include, path, re_path

from hnefatafl_site import api, health

urlpatterns = [
    path("healthz", health.healthz),
    path("api/v1/", api.api.urls),
    re_path(r"^api/", api.unknown_route),
    path("", include("frontend.urls")),
]

handler400 = "frontend.views.errors.bad_request"
