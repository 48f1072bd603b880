import { passesOver, quotes } from '../reading.js';

quotes(
  'training',
  'privacy',
  `We do not use your data to improve our models.
  We don't train on your prompts.
  Customer content is never used for training.
  We may use your conversations to train and fine-tune our AI models.
  Your inputs help improve our machine learning systems.
  You can opt out of model training in your settings.
  Neither we nor our providers use your documents to train any model.
  Voice recordings may be reviewed to improve our speech recognition algorithms.
  De-identified data may be used for developing artificial intelligence.
  We use feedback to train our spam filters.
  API data is excluded from model training.
  No customer data is used to train foundation models.
  Your content will not become part of any training dataset.
  Our models learn from the corrections you make.
  Google Workspace data is not used to develop, improve, or train generalized AI or ML models.
  We never feed your data into AI training.
  Your data isn't used to teach our AI.
  OpenAI does not use data submitted through the API to train its models.
  We may use Content to provide, maintain, and improve our Services, for example to train the models that power the assistant.
  Photos you upload may be used to improve our face recognition technology.
  Our vendors are contractually prohibited from training on your data.
  We won't use your files for machine learning without your permission.
  Unless you opt out, conversations may be used to make our models better.
  We do not use Customer Data to train, retrain or improve any AI model.
  Your prompts may be reviewed by humans and used to train the model.
  We use anonymised transcripts as training data.
  Inputs and outputs are not used for training by default.
  We only train on data that you explicitly share with us.`,
);

quotes(
  'training',
  'card',
  `Never trains on your data.
  No training on user inputs.
  Your code is not used for model training.`,
);

quotes('training', 'terms', `You grant us a licence to use your Content to train our models.`);

passesOver(
  'training',
  'privacy',
  `We train our employees to protect your information.
  Calls may be recorded for quality and training purposes.
  All staff receive annual privacy training.
  We use your information to improve our services.
  We collect your device model and operating system.
  Our business model does not depend on your data.
  We use machine learning to detect fraud.
  We provide training to users of our platform.`,
);

passesOver('training', 'terms', `You may not use the output to train a competing model.`);

passesOver(
  'training',
  'card',
  `Finds training courses.
  Plans a marathon training schedule from your data.
  Trains a classifier on a CSV file.
  Lets you fine-tune a model with your own data.
  Books train tickets with your saved details.
  Uses a model trained on public weather records.
  We train dogs with positive methods.`,
);
