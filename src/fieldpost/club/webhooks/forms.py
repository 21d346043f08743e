from django import forms

from fieldpost.club.webhooks.models import URL_LENGTH, Webhook


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=URL_LENGTH,
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="Whoever knows it can write in your channel, so it is not shown again.",
    )
    form = forms.ChoiceField(
        label="Form of the notices",
        choices=Webhook.Form.choices,
        help_text="Most other chat services understand Slack's form.",
    )
