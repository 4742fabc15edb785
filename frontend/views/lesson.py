from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("learn", RedirectView.as_view(url="/"), name="lesson")]
