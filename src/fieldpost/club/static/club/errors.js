// A form that comes back with errors opens at the first, which may be far down a phone's page.

const first = document.querySelector('[aria-invalid="true"]:is(input, select, textarea)');
if (first instanceof HTMLElement) first.focus();
