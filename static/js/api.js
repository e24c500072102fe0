// Shows the OpenAPI document. With no validator, the page asks no other site for anything.
SwaggerUIBundle({
  dom_id: "#api",
  url: document.getElementById("api").dataset.schema,
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
});
