"""The outbox's one page."""

from django.urls import path

from realm.outbox import views

urlpatterns = [path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe")]
