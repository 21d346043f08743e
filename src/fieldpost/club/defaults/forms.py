from django import forms

from fieldpost.club.defaults.models import Defaults
from fieldpost.club.defaults.orders import by_edition
from fieldpost.refusal import Refusal


class DefaultsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Defaults
        fields = ["losses", "submarines", "interceptors", "asking"]
        widgets = {"losses": forms.TextInput({"placeholder": "inf, art, bmb, arm, ftr"})}
        help_texts = {
            "losses": "Units in the order in which you give them up, on land and at sea. "
            "Those that you leave out follow, the cheapest first.",
            "interceptors": "For games in which fighters can rise against a raid.",
            "asking": "By custom you are asked once a turn about a choice that matters, such as "
            "a mixed fleet, unless an order settles it. In Europe you are not asked.",
        }

    def clean_losses(self) -> str:
        losses = " ".join(self.cleaned_data["losses"].split())
        try:
            by_edition(Defaults(losses=losses))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return losses
