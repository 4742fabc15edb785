from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("import", RedirectView.as_view(url="/"), name="import")]
