from django.urls import path

from frontend.classes import pupil, teacher

urlpatterns = [
    path("join", pupil.join, name="join-class"),
    path("class", pupil.show, name="own-class"),
    path("class/leave", pupil.leave, name="leave-class"),
    path("classes", teacher.index, name="classes"),
    path("classes/<str:class_id>", teacher.show, name="class"),
    path("classes/<str:class_id>/wall", teacher.wall, name="class-wall"),
    path("classes/<str:class_id>/act", teacher.act, name="act-in-class"),
    path("classes/<str:class_id>/delete", teacher.delete, name="delete-class"),
    path("classes/<str:class_id>/pupils/<int:pupil_id>", teacher.show_pupil, name="pupil"),
]
