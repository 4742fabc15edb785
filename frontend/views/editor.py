from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("editor", RedirectView.as_view(url="/"), name="editor")]
