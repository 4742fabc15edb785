from django.urls import path

from frontend.studies import managing, views

urlpatterns = [
    path("studies", views.index, name="studies"),
    path("studies/keep", views.keep, name="keep-in-study"),
    path("studies/<str:study_id>", views.show, name="study"),
    path("studies/<str:study_id>/manage", managing.manage, name="manage-study"),
    path("studies/<str:study_id>/change", managing.change, name="change-study"),
    path("studies/<str:study_id>/delete", managing.delete, name="delete-study"),
    path("studies/<str:study_id>/<str:chapter_id>", views.show, name="chapter"),
]
