from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("analysis", RedirectView.as_view(url="/"), name="analysis")]
